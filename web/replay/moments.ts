import type { Course } from "../../engine/table/course.ts";

/** The match at the start and after each move, so that move N has index N. Leaving goes with the move before it. */
export const momentsOf = (courses: readonly Course[]): Course[] =>
  courses.filter(({ events }, index) => courses[index + 1]?.events[events.length].type !== "out");
