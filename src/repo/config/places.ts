export const CONFIG_FILES = ['adr-guard.config.json', 'adr-guard.config.yaml', 'adr-guard.config.yml'] as const;

export const PACKAGE_KEY = 'adr-guard';

/** Matches the config key in package.json, but not the dependency of the same name, whose value is a string. */
export const PACKAGE_KEY_WITH_CONFIG = /"adr-guard"\s*:\s*[^\s"]/;
