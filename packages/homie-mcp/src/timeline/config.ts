export const timelineSections = {};
