import { ApiError } from "../protocol/errors";

/** All of the page's own wording. */
export const phrases = {
  locale: "en-US",
  pageTitle: (business: string) => `${business} support`,
  assistant: "AI assistant",
  disclaimer: "You’re chatting with an AI assistant. It can make mistakes.",
  loading: "Loading…",
  retry: "Retry",
  close: "Close",
  opensInNewTab: "Opens in a new tab",
  hidden: {
    EMAIL: "email hidden",
    PHONE: "phone hidden",
    CARD: "card number hidden",
    IBAN: "bank account hidden",
    SSN: "ID number hidden",
    CPF: "CPF hidden",
    CNPJ: "CNPJ hidden",
    CODE: "code hidden",
  },
  errors: {
    unreachable: "We couldn’t reach the shop. Check your connection.",
    unexpected: "Something went wrong on our side.",
    unshowable: "This part of the answer couldn’t be shown.",
  },
  connection: {
    offline: "You’re offline. The chat will catch up when you’re back.",
    reconnecting: "Reconnecting…",
    lostChat: "Your earlier chat is no longer available, so this is a new one.",
  },
  transcript: {
    label: "Conversation",
    welcome: "How can we help?",
    suggestions: "Suggested questions",
    youSaid: "You said:",
    assistantSaid: "Assistant:",
    working: "Working on it…",
    stopped: "You stopped this reply.",
    incomplete: "This reply is incomplete.",
    notSent: "Not sent.",
    jumpToLatest: "Jump to latest",
  },
  composer: {
    label: "Message",
    placeholder: "Ask a question…",
    send: "Send",
    stop: "Stop",
    tooLong: (excess: number) =>
      `That’s ${excess} ${excess === 1 ? "character" : "characters"} too long.`,
  },
  tools: {
    search_products: { doing: "Searching products", done: "Searched products" },
    search_knowledge_base: { doing: "Searching help articles", done: "Searched help articles" },
    check_inventory: { doing: "Checking stock", done: "Checked stock" },
    get_order_status: { doing: "Looking up order", done: "Looked up order" },
    cancel_order: { doing: "Checking a cancellation", done: "Checked a cancellation" },
    change_address: { doing: "Checking an address change", done: "Checked an address change" },
    return_items: { doing: "Checking a return", done: "Checked a return" },
    exchange_items: { doing: "Checking an exchange", done: "Checked an exchange" },
  },
  toolArguments: {
    quoted: (query: string) => `“${query}”`,
    minPrice: (price: string) => `from ${price}`,
    maxPrice: (price: string) => `up to ${price}`,
    inStock: "in stock",
  },
  products: {
    label: "Products",
    inStock: "In stock",
    countInStock: (count: number) => `${count} in stock`,
    outOfStock: "Out of stock",
    delay: { preorder: "Preorder", backorder: "On backorder" },
    formerPrice: "Was",
  },
  order: {
    title: (id: string) => `Order ${id}`,
    status: {
      placed: "Placed",
      processing: "Processing",
      partly_shipped: "Partly shipped",
      shipped: "Shipped",
      delivered: "Delivered",
      cancelled: "Cancelled",
      refunded: "Refunded",
    },
    placedOn: "Placed",
    estimatedDelivery: "Estimated delivery",
    deliveredOn: "Delivered on",
    tracking: (carrier: string) => (carrier ? `${carrier} tracking` : "Tracking"),
    total: "Total",
    quantity: (count: number) => `× ${count}`,
  },
  action: {
    status: {
      pending: "To confirm",
      requested: "Requested",
      done: "Done",
      declined: "You declined",
      dropped: "Not confirmed",
      refused: "Not possible",
    },
    decline: "No, thanks",
    unsure: "Your answer may not have arrived.",
    howToAnswer: (confirm: string, decline: string) =>
      `Choose “${confirm}” or “${decline}”, just before the message box.`,
  },
  sources: {
    label: "Sources",
    openOriginal: "Open the original page",
  },
  history: {
    title: "Earlier chats",
    newChat: "New chat",
    empty: "No chats yet. They’ll be listed here once you ask something.",
  },
  account: {
    label: "Account",
    demo: "Demo shop",
    signInAs: (name: string) => `Sign in as ${name}`,
    signedInAs: (name: string) => `Signed in as ${name}`,
    signOut: "Sign out",
  },
  inspector: {
    title: "Inspector",
    engine: { extractive: "Extractive engine", model: "Language model" },
    state: "State",
    guardrails: "Guardrails in the last turn",
    events: "AG-UI events",
    empty: "Nothing yet.",
    showEarlier: (count: number) => `Show ${count} earlier`,
  },
};

export function describeError(error: unknown): string {
  if (error instanceof ApiError) return error.message || phrases.errors.unexpected;
  return phrases.errors.unreachable;
}
