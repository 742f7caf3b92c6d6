import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import type { Settings } from '@keytruss/core';
import type { Explanation } from '@keytruss/core/explain';
import { packageFile } from '@keytruss/pipeline';

/** A saved page carries its explanations; a served one asks for them. */
export type PageData = { saved: Explanation[] } | { defaults: Partial<Settings>; hasPipeline: boolean };

function hashSource(content: string): string {
  return `'sha256-${createHash('sha256').update(content).digest('base64')}'`;
}

/** The page as one file. Its policy runs no script but its own, and lets it reach nothing but its server. */
export async function renderPage(data: PageData): Promise<string> {
  const [script, style] = await Promise.all(
    ['dist/page.js', 'dist/page.css'].map((path) => readFile(packageFile(path), 'utf8')),
  );
  const policy = [
    "default-src 'none'",
    `script-src ${hashSource(script)}`,
    `style-src ${hashSource(style)}`,
    `connect-src ${'saved' in data ? "'none'" : "'self'"}`,
    'img-src data:',
    "base-uri 'none'",
    "form-action 'none'",
  ];
  // Without a "<", no text in the data can end its element.
  const json = JSON.stringify(data).replaceAll('<', '\\u003c');
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy.join('; ')}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Keytruss</title>
<link rel="icon" href="data:,">
<style>${style}</style>
</head>
<body>
<noscript>This page needs JavaScript.</noscript>
<script id="data" type="application/json">${json}</script>
<script type="module">${script}</script>
</body>
</html>
`;
}
