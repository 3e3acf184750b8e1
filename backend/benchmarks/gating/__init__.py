"""Parts of the output gate's benchmark."""
