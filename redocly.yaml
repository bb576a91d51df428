# For .ci/contract. In the strict set, every warning is an error.
extends: [recommended-strict]
telemetry: "off"
