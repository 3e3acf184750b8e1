"""Assembly: builds each object once and hands it to the features that use it."""
