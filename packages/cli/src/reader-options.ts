import { checkReadOptions, FORMAT_NAMES, MARKUPS, type ReadOptions } from '@keytruss/formats';
import type { Command, Option, OptionValues } from 'commander';
import { addOptions, positiveInteger, setting, toggle } from './define-command.ts';

function recordOptions(): Option[] {
  return [
    setting('--id-field <path>', 'the dotted JSON path, or the column, of the id'),
    setting('--title-field <path>', 'that of the title'),
    setting('--text-field <path>', 'that of the text'),
    setting('--keywords-field <path>', 'that of the known keywords'),
    setting('--language-field <path>', 'that of the language'),
    setting('--version-field <path>', 'that of the version'),
    setting('--meta-fields <paths>', 'fields to pass through in meta, with commas between').argParser((list) =>
      list.split(',').map((path) => path.trim()),
    ),
    setting('--markup <kind>', `how titles and texts are written: ${MARKUPS.join(' or ')}`),
    setting('--max-record-bytes <n>', 'refuse larger records; 2 MB by default').argParser(positiveInteger),
  ];
}

function fileOptions(): Option[] {
  return [
    setting('--input-format <name>', `${FORMAT_NAMES.join(', ')}; found from the content by default`),
    setting('--encoding <name>', 'that of files that are not UTF-8, such as windows-1252'),
    toggle('--index-terms', 'count MeSH, Emtree and other index terms as known keywords'),
    toggle('--allow-gaps', 'accept NLM files with gaps in their numbers, or of several years'),
  ];
}

/** For commands that take JSON records from elsewhere than files. */
export function addRecordOptions(command: Command): Command {
  return addOptions(command, 'Records', recordOptions());
}

/** For commands that read files. It includes the record options. */
export function addReaderOptions(command: Command): Command {
  return addOptions(addRecordOptions(command), 'Files', fileOptions());
}

/** For commands that store records by id: they read with `requireIds: !flags.pathIds`. */
export function pathIdsOption(): Option {
  return toggle('--path-ids', 'store records that have no id under <path>:<record number>');
}

/** The record and file options that the user gave, checked. */
export function readerOptions(flags: OptionValues): ReadOptions {
  const names = [...recordOptions(), ...fileOptions()].map((option) => option.attributeName());
  const { inputFormat, ...given } = Object.fromEntries(names.map((name) => [name, flags[name]]));
  const options = { ...given, format: inputFormat };
  checkReadOptions(options);
  return options;
}
