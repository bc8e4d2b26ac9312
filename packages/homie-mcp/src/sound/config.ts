export const soundSections = {};
