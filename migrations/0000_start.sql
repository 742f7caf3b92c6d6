CREATE TABLE "keytruss"."active_model" (
	"single" boolean PRIMARY KEY DEFAULT true NOT NULL,
	"model_id" text,
	"pinned" boolean DEFAULT false NOT NULL,
	"activated_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "active_model_single" CHECK ("keytruss"."active_model"."single")
);
--> statement-breakpoint
CREATE TABLE "keytruss"."batches" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	"background" boolean NOT NULL,
	"trial" boolean DEFAULT false NOT NULL,
	"size" integer NOT NULL,
	"model_id" text,
	"settings" json,
	"ids" text[] NOT NULL,
	"revisions" integer[] NOT NULL
);
--> statement-breakpoint
CREATE TABLE "keytruss"."count_jobs" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"run_id" integer NOT NULL,
	"code_version" text NOT NULL,
	"attempts" integer DEFAULT 0 NOT NULL,
	"task" "bytea" NOT NULL,
	"result" "bytea"
);
--> statement-breakpoint
CREATE TABLE "keytruss"."dead_letters" (
	"id" bigint PRIMARY KEY GENERATED ALWAYS AS IDENTITY (sequence name "keytruss"."dead_letters_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	"fingerprint" text NOT NULL,
	"stage" text NOT NULL,
	"source" text NOT NULL,
	"code" text NOT NULL,
	"reason" text NOT NULL,
	"key" "bytea",
	"value" "bytea",
	"standard" boolean NOT NULL,
	CONSTRAINT "dead_letters_fingerprint_unique" UNIQUE("fingerprint")
);
--> statement-breakpoint
CREATE TABLE "keytruss"."documents" (
	"id" text PRIMARY KEY NOT NULL,
	"revision" integer NOT NULL,
	"version" bigint,
	"labelled" boolean NOT NULL,
	"changed_at" timestamp with time zone NOT NULL,
	"content" text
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
CREATE TABLE "keytruss"."index_writes" (
	"fingerprint" text PRIMARY KEY NOT NULL,
	"started_at" timestamp with time zone DEFAULT now() NOT NULL,
	"check_at" timestamp with time zone NOT NULL,
	"ids" text[] NOT NULL,
	"revisions" integer[] NOT NULL
);
--> statement-breakpoint
CREATE TABLE "keytruss"."models" (
	"id" text PRIMARY KEY NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	"manifest" json NOT NULL,
	"replaced_id" text,
	"bytes" "bytea" NOT NULL
);
--> statement-breakpoint
CREATE TABLE "keytruss"."owner" (
	"single" boolean PRIMARY KEY DEFAULT true NOT NULL,
	"keywords_topic" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "keytruss"."partitions" (
	"topic" text NOT NULL,
	"partition" integer NOT NULL,
	"epoch" integer NOT NULL,
	CONSTRAINT "partitions_topic_partition_pk" PRIMARY KEY("topic","partition")
);
--> statement-breakpoint
CREATE TABLE "keytruss"."published" (
	"id" text PRIMARY KEY NOT NULL,
	"revision" bigint NOT NULL,
	"model" text,
	"keys" text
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
ALTER TABLE "keytruss"."active_model" ADD CONSTRAINT "active_model_model_id_models_id_fk" FOREIGN KEY ("model_id") REFERENCES "keytruss"."models"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "keytruss"."batches" ADD CONSTRAINT "batches_model_id_models_id_fk" FOREIGN KEY ("model_id") REFERENCES "keytruss"."models"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
CREATE UNIQUE INDEX "retrainings_open" ON "keytruss"."retrainings" USING btree ("state") WHERE "keytruss"."retrainings"."finished_at" is null;--> statement-breakpoint
CREATE INDEX "snapshots_page" ON "keytruss"."snapshots" USING btree ("run_id","page");--> statement-breakpoint
-- Ids are compared as bytes, which is fast, and keeps the indexes valid when the system's locales change.
ALTER TABLE "keytruss"."documents" ALTER COLUMN "id" TYPE text COLLATE "C";--> statement-breakpoint
ALTER TABLE "keytruss"."published" ALTER COLUMN "id" TYPE text COLLATE "C";--> statement-breakpoint
-- An abstract stays whole in its row: compressing it would cost more than storing it.
ALTER TABLE "keytruss"."documents" SET (toast_tuple_target = 8160);--> statement-breakpoint
ALTER TABLE "keytruss"."batches" ALTER COLUMN "ids" SET STORAGE EXTERNAL, ALTER COLUMN "revisions" SET STORAGE EXTERNAL;
