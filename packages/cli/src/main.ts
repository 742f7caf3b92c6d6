#!/usr/bin/env node
import { Command } from 'commander';

await new Command('keytruss').description('Keyword extraction from graphs of words').parseAsync();
