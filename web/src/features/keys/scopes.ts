export const SCOPES = {
  "mcp:catalog": {
    title: "Products and help",
    description: "Search products, check stock and read help articles, over MCP.",
  },
  "mcp:orders": {
    title: "Order status",
    description: "Track an order over MCP, with its email or the customer’s token.",
  },
  a2a: { title: "Conversations", description: "Chat with the assistant as a shopper, over A2A." },
};

export type Scope = keyof typeof SCOPES;
