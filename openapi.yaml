openapi: 3.1.0
#/probability: /tour/validate: /path:
