package dev.spate.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.spate.broker.Broker;
import dev.spate.generator.Template;
import dev.spate.kafka.KafkaSink;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Follows a page in a checkout: saves each block whose first line is a comment with a file's name,
 * and runs the shell blocks in order. A page that starts no broker gets one, with view events.
 */
final class Newcomer {
  private static final Pattern FILE_NAME = Pattern.compile("(?:#|--|//) (\\S+\\.\\w+)\n");

  private final Checkout checkout;
  private final Map<String, Spate.Result> followed = new HashMap<>();

  Newcomer(Checkout checkout) {
    this.checkout = checkout;
  }

  /** Runs every command but the one that runs the tests. A page is followed only once. */
  Spate.Result follow(String page) throws IOException {
    if (!followed.containsKey(page)) {
      followed.put(page, follow(Page.read(page), "", command -> !command.startsWith("mvn verify")));
    }
    return followed.get(page).succeeded();
  }

  Spate.Result follow(Page page, String preparation, Predicate<String> runs) throws IOException {
    StringBuilder script = new StringBuilder(preparation).append('\n');
    for (Page.Block block : page.blocks()) {
      Matcher file = FILE_NAME.matcher(block.text());
      if (block.language().equals("sh")) {
        ShellText.commands(block.text()).stream()
            .filter(runs)
            .forEach(each -> script.append(each).append('\n'));
      } else if (file.lookingAt()) {
        script.append("cat > " + file.group(1) + " <<'SAVED'\n" + block.text() + "SAVED\n");
      }
    }
    if (script.indexOf("spate broker") >= 0) {
      return run(script.toString(), freePort());
    }
    try (Broker broker = Broker.start()) {
      Template views = Template.example("views");
      views.run().count(1000).into(new KafkaSink(broker.connection(), views.topics()));
      return run(script.toString(), broker.port());
    }
  }

  private Spate.Result run(String script, int kafka) throws IOException {
    int gateway = freePort();
    Path file = Files.createTempFile(checkout.home, "page", ".bash");
    try (InputStream habits = Newcomer.class.getResourceAsStream("newcomer.bash")) {
      Files.writeString(
          file,
          new String(habits.readAllBytes(), UTF_8)
              + script.replace(":9092", ":" + kafka).replace(":6969", ":" + gateway));
    }
    ProcessBuilder bash = checkout.command("bash", file.toString());
    Map<String, String> variables = bash.environment();
    variables.put("HOME", checkout.home.toString());
    variables.put("PATH", checkout.home + File.pathSeparator + variables.get("PATH"));
    variables.put("KAFKA_PORT", Integer.toString(kafka));
    variables.put("GATEWAY_PORT", Integer.toString(gateway));
    try {
      return Spate.run(bash.directory(checkout.root.toFile()));
    } finally {
      ProcessBuilder tidy = checkout.command("git", "clean", "-qfdx", "--exclude=target/");
      tidy.environment().keySet().removeIf(name -> name.startsWith("GIT_"));
      Spate.run(tidy.directory(checkout.root.toFile())).succeeded();
    }
  }

  private static int freePort() throws IOException {
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return free.getLocalPort();
    }
  }
}
