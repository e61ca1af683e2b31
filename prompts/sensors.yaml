# Compiled from sensors.md. Your edits are kept unless you pass --force.
# spate-prompt: version=1 prompt=a52c828567b3dfe5 template=5a3b4fc8ac89107b model=SmolLM2-135M-Instruct
# Edited afterwards: the ids are those of 100 sensors, and both readings centre on the example.
streams:
  sensors:
    rate: 50/s
    value:
      sensor_id: ${concat('gh-', int(100, 199))}  # not shaped by the model
      temperature: ${round(clamp(normal(21.4, 6.3), 10, 35), 1)}
      humidity: ${round(clamp(normal(55, 15), 30, 90))}
      ts: ${epochMillis(time)}  # not shaped by the model: it follows the example
