CREATE TABLE "keytruss"."count_jobs" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"run_id" integer NOT NULL,
	"code_version" text NOT NULL,
	"attempts" integer DEFAULT 0 NOT NULL,
	"task" "bytea" NOT NULL,
	"result" "bytea"
);
--> statement-breakpoint
CREATE TABLE "keytruss"."graphlets" (
	"model_id" text NOT NULL,
	"orbit" integer NOT NULL,
	"words" text[] NOT NULL,
	"support" integer NOT NULL,
	"keyword_count" integer NOT NULL,
	"other_count" integer NOT NULL,
	"log_odds" double precision NOT NULL
);
--> statement-breakpoint
CREATE TABLE "keytruss"."rescoring" (
	"single" boolean PRIMARY KEY DEFAULT true NOT NULL,
	"model_id" text,
	"everything" boolean NOT NULL,
	"last_id" text,
	"checked" integer NOT NULL,
	"republished" integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE "keytruss"."retrainings" (
	"id" integer PRIMARY KEY GENERATED ALWAYS AS IDENTITY (sequence name "keytruss"."retrainings_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 2147483647 START WITH 1 CACHE 1),
	"state" text DEFAULT 'waiting' NOT NULL,
	"attempt" integer DEFAULT 1 NOT NULL,
	"step" text,
	"started_at" timestamp with time zone,
	"lease_until" timestamp with time zone,
	"finished_at" timestamp with time zone,
	"reason" text,
	"report" json
);
--> statement-breakpoint
CREATE UNLOGGED TABLE "keytruss"."snapshots" (
	"run_id" integer NOT NULL,
	"page" integer NOT NULL,
	"content" text NOT NULL
);
--> statement-breakpoint
ALTER TABLE "keytruss"."active_model" ALTER COLUMN "model_id" DROP NOT NULL;--> statement-breakpoint
ALTER TABLE "keytruss"."active_model" ADD COLUMN "pinned" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "keytruss"."batches" ADD COLUMN "trial" boolean DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE "keytruss"."models" ADD COLUMN "manifest" json NOT NULL;--> statement-breakpoint
ALTER TABLE "keytruss"."models" ADD COLUMN "replaced_id" text;--> statement-breakpoint
CREATE UNIQUE INDEX "retrainings_open" ON "keytruss"."retrainings" USING btree ("state") WHERE "keytruss"."retrainings"."finished_at" is null;--> statement-breakpoint
CREATE INDEX "snapshots_page" ON "keytruss"."snapshots" USING btree ("run_id","page");