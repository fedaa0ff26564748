import { select, zoom, zoomIdentity, zoomTransform } from 'd3';
import { type RefObject, useEffect, useEffectEvent, useMemo } from 'react';
import type { Size } from '../../widgets/Chart.tsx';

export interface Camera {
  fit(): void;
  zoomBy(factor: number): void;
  /** Pans just far enough to bring a point of the drawing into view. */
  reveal(x: number, y: number): void;
}

/** Below this scale the words are too small to read, so a wide tree starts here and is panned. */
export const READABLE = 0.78;
const LARGEST_FIT = 1.2;
const MARGIN = 60;

/** Zoom and pan for a drawing. It is framed afresh, from `left` on if it is too wide, when `subject` or either size changes. */
export function useCamera(
  svg: RefObject<SVGSVGElement | null>,
  frame: Size,
  drawing: Size,
  subject: string,
  left: number,
): Camera {
  const { width, height } = frame;
  const [drawnWidth, drawnHeight] = [drawing.width, drawing.height];
  const camera = useMemo(() => {
    const canvas = () => select(svg.current as SVGSVGElement);
    const behaviour = zoom<SVGSVGElement, unknown>()
      .scaleExtent([0.05, 4])
      .extent([
        [0, 0],
        [width, height],
      ])
      .translateExtent([
        [0, 0],
        [drawnWidth, drawnHeight],
      ])
      .clickDistance(4)
      // Dragging a node moves it, and the wheel alone pans.
      .filter((event: MouseEvent) =>
        event.type === 'wheel'
          ? event.ctrlKey
          : !event.button &&
            event.type !== 'dblclick' &&
            !(event.type === 'mousedown' && (event.target as Element).closest('.pill')),
      )
      .on('zoom', ({ transform }) => {
        canvas().select('.scene').attr('transform', transform.toString());
        canvas()
          .classed('more-left', transform.x < -2)
          .classed('more-right', transform.applyX(drawnWidth) > width + 2);
      });
    const frameAt = (scale: number) => {
      const [x, y] = [Math.max(0, (width - drawnWidth * scale) / 2), height - drawnHeight * scale];
      canvas().call(behaviour.transform, zoomIdentity.translate(x, y > 0 ? y / 2 : y).scale(scale));
    };
    const whole = Math.min(LARGEST_FIT, width / drawnWidth, height / drawnHeight);
    const panBy = (x: number, y: number) => {
      const { k } = zoomTransform(svg.current as SVGSVGElement);
      canvas().call(behaviour.translateBy, x / k, y / k);
    };
    const overshoot = (at: number, size: number) => Math.max(0, MARGIN - at) - Math.max(0, at - size + MARGIN);
    return {
      attach(from: number) {
        canvas()
          .call(behaviour)
          .on('wheel.pan', (event: WheelEvent) => {
            const { k } = zoomTransform(svg.current as SVGSVGElement);
            if (event.ctrlKey || (k * drawnWidth <= width + 1 && k * drawnHeight <= height + 1)) return;
            event.preventDefault();
            if (k * drawnHeight > height + 1) panBy(-event.deltaX, -event.deltaY);
            else panBy(-event.deltaX - event.deltaY, 0);
          });
        frameAt(Math.max(READABLE, whole));
        panBy(Math.min(0, 2 * MARGIN - READABLE * from), 0);
      },
      fit: () => frameAt(whole),
      zoomBy: (factor: number) => void canvas().call(behaviour.scaleBy, factor),
      reveal(x: number, y: number) {
        const [across, down] = zoomTransform(svg.current as SVGSVGElement).apply([x, y]);
        panBy(overshoot(across, width), overshoot(down, height));
      },
    };
  }, [svg, width, height, drawnWidth, drawnHeight]);
  const attach = useEffectEvent((own: typeof camera) => own.attach(left));
  useEffect(() => void (width > 0 && subject && attach(camera)), [camera, width, subject]);
  return camera;
}
