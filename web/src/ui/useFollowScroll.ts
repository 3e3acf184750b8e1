import { useCallback, useLayoutEffect, useRef, useState } from "react";

const BOTTOM_TOLERANCE_PX = 24;

/** Keeps a scroller at its bottom as content grows, unless the reader has scrolled away. */
export function useFollowScroll(isEnabled = true) {
  const scrollerRef = useRef<HTMLDivElement>(null);
  const contentRef = useRef<HTMLDivElement>(null);
  const shouldFollow = useRef(true);
  const [isAtBottom, setIsAtBottom] = useState(true);

  const scrollToBottom = useCallback(() => {
    shouldFollow.current = true;
    scrollerRef.current?.scrollTo({ top: scrollerRef.current.scrollHeight });
  }, []);

  const stopFollowing = () => {
    shouldFollow.current = false;
  };

  useLayoutEffect(() => {
    const scroller = scrollerRef.current;
    if (!isEnabled || !scroller || !contentRef.current) return;
    let lastTop = scroller.scrollTop;

    const trackReader = () => {
      const { scrollTop, scrollHeight, clientHeight } = scroller;
      // Growing content also leaves the bottom behind, so only a move upward lets go.
      if (scrollHeight - scrollTop - clientHeight < BOTTOM_TOLERANCE_PX)
        shouldFollow.current = true;
      else if (scrollTop < lastTop) shouldFollow.current = false;
      lastTop = scrollTop;
      setIsAtBottom(shouldFollow.current);
    };
    const resizes = new ResizeObserver(() => {
      if (shouldFollow.current) scrollToBottom();
      trackReader();
    });

    resizes.observe(scroller);
    resizes.observe(contentRef.current);
    scroller.addEventListener("scroll", trackReader, { passive: true });
    return () => {
      resizes.disconnect();
      scroller.removeEventListener("scroll", trackReader);
    };
  }, [isEnabled, scrollToBottom]);

  return { scrollerRef, contentRef, isAtBottom, scrollToBottom, stopFollowing };
}
