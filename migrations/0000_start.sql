CREATE TABLE "keytruss"."active_model" (
	"single" boolean PRIMARY KEY DEFAULT true NOT NULL,
	"model_id" text NOT NULL,
	"activated_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "active_model_single" CHECK ("keytruss"."active_model"."single")
);
--> statement-breakpoint
CREATE TABLE "keytruss"."batches" (
	"id" uuid PRIMARY KEY DEFAULT gen_random_uuid() NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	"background" boolean NOT NULL,
	"size" integer NOT NULL,
	"model_id" text,
	"settings" json,
	"ids" text[] NOT NULL,
	"revisions" integer[] NOT NULL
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
CREATE TABLE "keytruss"."models" (
	"id" text PRIMARY KEY NOT NULL,
	"created_at" timestamp with time zone DEFAULT now() NOT NULL,
	"bytes" "bytea" NOT NULL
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
ALTER TABLE "keytruss"."active_model" ADD CONSTRAINT "active_model_model_id_models_id_fk" FOREIGN KEY ("model_id") REFERENCES "keytruss"."models"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "keytruss"."batches" ADD CONSTRAINT "batches_model_id_models_id_fk" FOREIGN KEY ("model_id") REFERENCES "keytruss"."models"("id") ON DELETE no action ON UPDATE no action;--> statement-breakpoint
-- Ids are compared as bytes, which is fast, and keeps the indexes valid when the system's locales change.
ALTER TABLE "keytruss"."documents" ALTER COLUMN "id" TYPE text COLLATE "C";--> statement-breakpoint
ALTER TABLE "keytruss"."published" ALTER COLUMN "id" TYPE text COLLATE "C";--> statement-breakpoint
-- An abstract stays whole in its row: compressing it would cost more than storing it.
ALTER TABLE "keytruss"."documents" SET (toast_tuple_target = 8160);--> statement-breakpoint
ALTER TABLE "keytruss"."batches" ALTER COLUMN "ids" SET STORAGE EXTERNAL, ALTER COLUMN "revisions" SET STORAGE EXTERNAL;
