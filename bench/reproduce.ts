// npm run reproduce -- DATA: the 21 F1 figures of Tixier et al. 2016, Tables 1 to 3, by `keytruss evaluate`.
import type { Evaluation } from '@keytruss/core/learning';
import { printTable, setPath } from './data.ts';
import { timeProcess } from './measure-process.ts';

const TOLERANCE = 2.5;
const TABLES = [
  {
    set: 'hulth2003.validation',
    flags: '--decomposition truss --window 11',
    top: '33%',
    paper: [56.09, 55.98, 50.49, 45.75, 44.11, 48.79, 45.77],
  },
  {
    set: 'marujo2012.train',
    flags: '--decomposition weighted-core --window 13 --no-pos-filter',
    top: '33%',
    paper: [52.94, 49.1, 36.44, 40.75, 34.41, 41.44, 30.68],
  },
  {
    set: 'semeval2010-nounadj.test',
    flags: '--decomposition truss --window 20 --no-pos-filter',
    top: '15',
    paper: [15.06, 26.68, 32.83, 38.98, 34.86, 37.64, 37.55],
  },
];

const shortfalls: number[] = [];
const rows = TABLES.map(({ set, flags, top, paper }) => {
  const methods = `dens,inf,main,corerank:${top},corerank:elbow,textrank:${top},textrank:elbow`;
  const args = [
    'dist/cli.js',
    'evaluate',
    setPath(set),
    '--json',
    '--unit',
    'word',
    '--method',
    methods,
    ...flags.split(' '),
  ];
  const evaluation: Evaluation = JSON.parse(timeProcess(process.execPath, args).stdout);
  shortfalls.push(...evaluation.methods.map(({ f1 }, column) => paper[column] - 100 * f1));
  return [set, ...evaluation.methods.map(({ f1 }, column) => `${(100 * f1).toFixed(1)} / ${paper[column].toFixed(1)}`)];
});
printTable([['F1, ours / the paper', 'dens', 'inf', 'main', 'CRP', 'CRE', 'TRP', 'TRE'], ...rows]);
const worst = Math.max(...shortfalls);
console.log(`${shortfalls.length} figures; the worst is ${worst.toFixed(2)} points below the paper's`);
if (worst > TOLERANCE) process.exitCode = 1;
