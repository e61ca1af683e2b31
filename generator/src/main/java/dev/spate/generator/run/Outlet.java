package dev.spate.generator.run;

import dev.spate.generator.Topic;
import dev.spate.generator.plan.Emitter;

/** An emitter in one run, with the topic that it writes to. */
record Outlet(int number, Emitter emitter, Topic topic) {}
