export const screensSections = {};
