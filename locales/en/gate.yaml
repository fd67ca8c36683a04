gate:
  failed: "Something went wrong, and the log has the details."
