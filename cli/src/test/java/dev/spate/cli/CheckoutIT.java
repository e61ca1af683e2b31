package dev.spate.cli;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.ClassOrderer;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.TestClassOrder;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestInstance.Lifecycle;
import org.junit.jupiter.api.io.TempDir;

/** What a newcomer does, from git clone onwards. The parts share one clone, as a build is slow. */
@TestClassOrder(ClassOrderer.OrderAnnotation.class)
@SuppressWarnings("ClassCanBeStatic") // JUnit asks for inner classes.
class CheckoutIT {
  @TempDir static Path folder;
  private static Checkout checkout;
  private static Newcomer newcomer;

  @BeforeAll
  static void cloneTheSources() throws IOException {
    checkout = new Checkout(folder);
    newcomer = new Newcomer(checkout);
  }

  /** JUnit would warn of each one. */
  @AfterAll
  static void deleteTheLinks() {
    Spate.run(new ProcessBuilder("find", folder.toString(), "-type", "l", "-delete")).succeeded();
  }

  @Nested
  @Order(1) // It looks at the first build.
  @TestInstance(Lifecycle.PER_CLASS)
  class Launcher extends LauncherChecks {
    Launcher() {
      super(checkout);
    }
  }

  @Nested
  @Order(2)
  class Manual extends ManualChecks {
    Manual() {
      super(checkout, newcomer);
    }
  }

  @Nested
  @Order(3) // It takes the checkout away.
  @TestInstance(Lifecycle.PER_CLASS)
  class Archive extends ArchiveChecks {
    Archive() {
      super(checkout, newcomer);
    }
  }
}
