package dev.spate.llm.prompt;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.util.StringJoiner;

/** Spells data as parts of an expression. Nothing that a model wrote enters one in another way. */
final class Spelling {
  private Spelling() {}

  static String text(String text) {
    return "'" + text.replace("'", "''") + "'";
  }

  static String number(BigDecimal number) {
    return number.stripTrailingZeros().toPlainString();
  }

  static String literal(JsonNode scalar) {
    if (scalar.isNumber()) {
      return scalar.decimalValue().toPlainString();
    }
    return scalar.isTextual() ? text(scalar.asText()) : scalar.toString();
  }

  static String call(String function, Object... arguments) {
    StringJoiner call = new StringJoiner(", ", function + "(", ")");
    for (Object argument : arguments) {
      call.add(argument instanceof BigDecimal number ? number(number) : argument.toString());
    }
    return call.toString();
  }
}
