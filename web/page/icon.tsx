/** `drawing` is an SVG path of strokes on a square of 24 units. */
export const Icon = ({ drawing }: { drawing: string }) => (
  <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
    <path d={drawing} />
  </svg>
);
