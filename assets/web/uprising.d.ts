// The module that the build makes from `src/browser.rs`.

export default function load(source: { module_or_path: Response }): Promise<unknown>;
export function play(): void;
export function hashAfter(scenario: string, generations: number): string;
