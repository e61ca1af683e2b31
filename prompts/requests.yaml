# Compiled from requests.md. Your edits are kept unless you pass --force.
# spate-prompt: version=1 prompt=cb77acd4e4faa48a template=7c6f911a898ee2e1 model=SmolLM2-135M-Instruct
# Edited afterwards: five made-up methods were taken out.
tables:
  methods:
    values:
      - name: GET
      - name: POST
      - name: PUT
      - name: DELETE
    fields:
      usual_latency_ms: ${clamp(lognormal(40, 0.6), 2, 2000)}
streams:
  requests:
    let:
      method_row: ${pick(methods)}
    value:
      ip: ${faker.internet.ipV4Address}  # not shaped by the model: it follows the example
      method: ${method_row.name}
      latency_ms: ${round(clamp(lognormal(method_row.usual_latency_ms, 0.43), 2, 2000))}
      cached: ${chance(0.3)}
      at: ${format(time, 'dd/MMM/yyyy:HH:mm:ss xx')}  # not shaped by the model: it follows the example
