export const posterSvg = (): string => "<svg/>";
