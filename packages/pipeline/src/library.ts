export { KeywordError } from '@keytruss/core';
