CREATE TABLE "keytruss"."owner" (
	"single" boolean PRIMARY KEY DEFAULT true NOT NULL,
	"keywords_topic" text NOT NULL
);
