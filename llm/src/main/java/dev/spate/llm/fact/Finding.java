package dev.spate.llm.fact;

import dev.spate.llm.MessageText;
import java.io.Serializable;

/** What a sentence of a prompt asks for, beside what a sample showed. Each text is one line. */
public record Finding(String sentence, String wanted, String measured, boolean met)
    implements Serializable {
  public Finding {
    wanted = MessageText.one(wanted);
    measured = MessageText.one(measured);
  }

  public String comparison() {
    return "wanted " + wanted + "; measured " + measured;
  }
}
