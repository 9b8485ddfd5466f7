# The recommended rules, with every warning made an error.
extends: [recommended-strict]
rules:
  # The project has no licence yet.
  info-license: off
