export function ReplyDot() {
  return <span className="reply-dot" role="img" aria-label="Needs a reply" />;
}
