import type { KeywordDocument } from '@keytruss/core';

/** What the page opens with. The study is invented. */
export const SAMPLE: Partial<KeywordDocument> = {
  title: 'Forecasting COVID-19 hospital admissions from wastewater surveillance',
  text:
    'Reported COVID-19 cases lag behind the spread of an epidemic, and hospitals need warning. We asked whether ' +
    'wastewater surveillance improves a COVID-19 forecasting model. Viral load was measured twice a week at twelve ' +
    'treatment plants. We compared a compartmental model with a machine learning model, each fitted to confirmed ' +
    'COVID-19 cases with and without viral load. Wastewater surveillance showed a rise in the reproduction number ' +
    'nine days before hospital admissions rose. Machine learning gave the best short-term forecasts of hospital ' +
    'admissions, while the compartmental model coped better with changes in COVID-19 transmission. Heavy rainfall ' +
    'diluted the viral load and caused most errors. Wastewater surveillance gives public health teams an early ' +
    'warning of a COVID-19 outbreak at low cost.',
  keywords: ['COVID-19', 'wastewater surveillance', 'forecasting', 'machine learning', 'sewage'],
};
