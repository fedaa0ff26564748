/** Trainers report a stage, how much of it is done (0 to 1), and perhaps a figure worth showing. */
export type Progress = (stage: string, done: number, note?: string) => void;

export const silent: Progress = () => {};
