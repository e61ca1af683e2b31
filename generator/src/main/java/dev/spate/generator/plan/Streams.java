package dev.spate.generator.plan;

import dev.spate.generator.expression.Binding;
import dev.spate.generator.expression.Clock;
import dev.spate.generator.expression.Compilation;
import dev.spate.generator.expression.Field;
import dev.spate.generator.expression.Pickable;
import dev.spate.generator.expression.Scope;
import dev.spate.generator.schedule.Schedule;
import dev.spate.generator.value.Column;
import dev.spate.generator.value.Columns;
import dev.spate.generator.value.Frame;
import dev.spate.generator.value.Value;
import dev.spate.generator.yaml.Mapping;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Compiles a stream. */
record Streams(Compilation compilation, Schedules schedules, Emitters emitters) {
  private static final List<String> KEYS =
      Emitters.keysWith("rate", "shape", "faults", "let", "value");

  Series compile(Mapping.Entry entry) {
    String owner = "the stream '" + entry.name() + "'";
    Mapping stream = entry.value().mapping(owner).allowing("a stream", KEYS);
    Schedule schedule = schedules.compile(entry.name(), stream);
    Clock clock = Clock.allocate(compilation);
    Scope scope = Scope.root(compilation, entry.name(), clock, schedule);
    Field root = Field.root(entry.name(), stream);
    Map<String, Binding> lets = scope.lets(stream, root);
    Body body = Body.compile(stream.require("value", owner), scope, root);
    Emitter emitter = emitters.compile(entry, stream::find, body, root);
    Faults faults =
        Faults.compile(
            stream,
            compilation.key(entry.name()),
            body.scope(),
            root,
            List.of(body.whole().type()));
    compilation.publish(
        entry.name(), new Events(clock, schedule, lets, body, body.whole().exported()));
    return new Series(
        entry.name(),
        clock,
        schedule,
        Optional.of(Schedules.rate(stream)),
        Schedule.HORIZON,
        emitter,
        faults);
  }

  private record Events(
      Clock clock, Schedule schedule, Map<String, Binding> lets, Body body, Value whole)
      implements Pickable.Endless {
    @Override
    public void enter(Frame frame, long index) {
      long due = schedule.due(index);
      clock.enter(frame, index, index, due, due);
    }

    @Override
    public void enter(Columns columns, Column index) {
      clock.enter(columns, index, columns.of(index, schedule::due));
    }

    @Override
    public Collection<String> fieldNames() {
      return Stream.concat(lets.keySet().stream(), body.fieldNames().stream()).distinct().toList();
    }

    @Override
    public Value field(String name) {
      Binding let = lets.get(name);
      return let != null ? let.exported() : body.exported(name);
    }
  }
}
