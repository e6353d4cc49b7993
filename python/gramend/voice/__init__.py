"""Home Assistant's sentence templates, which the hassil library reads."""
