CREATE TABLE "keytruss"."index_writes" (
	"fingerprint" text PRIMARY KEY NOT NULL,
	"started_at" timestamp with time zone DEFAULT now() NOT NULL,
	"check_at" timestamp with time zone NOT NULL,
	"ids" text[] NOT NULL,
	"revisions" integer[] NOT NULL
);
