package dev.spate.generator.table;

import dev.spate.generator.BadInputException;
import java.util.EnumSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Sees every cell of a column, settles on its type, and then converts its cells. */
final class CsvColumn {
  private static final Pattern WHOLE = Pattern.compile("-?(0|[1-9]\\d*+)");
  private static final Pattern IP_ADDRESS = Pattern.compile("[12]?\\d?\\d(\\.[012]\\d\\d){3}");
  private static final Pattern LEDGER_NEGATIVE =
      Pattern.compile("\\((\\d++[.,][\\d.,]++)\\)|(\\d++[.,][\\d.,]++)-");
  private static final int MAX_NUMBER_CHARS = 1000;

  /** What a number's decimal mark is. The other mark may then group its thousands. */
  enum Mark {
    POINT('.', ','),
    COMMA(',', '.');

    private final char decimal;
    private final Pattern spelling;

    Mark(char decimal, char group) {
      this.decimal = decimal;
      String fraction = "[" + decimal + "]\\d++";
      // Plain spaces group only before a fraction: 555 123 456 is a phone number.
      String whole =
          "0|[1-9]\\d*+|[1-9]\\d{0,2}(?:[%s'\u2019\u00A0\u202F]\\d{3})++|[1-9]\\d{0,2}(?: \\d{3})++(?=[%s])"
              .formatted(group, decimal);
      this.spelling =
          Pattern.compile(
              "[-\u2212]?(?:(?:%s)(?:%s)?|%s)(?:[eE][-+]?\\d{1,3})?"
                  .formatted(whole, fraction, fraction));
    }

    boolean reads(String cell) {
      return cell.length() <= MAX_NUMBER_CHARS
          && spelling.matcher(cell).matches()
          && !IP_ADDRESS.matcher(cell).matches();
    }

    String toJson(String cell) {
      StringBuilder json = new StringBuilder();
      for (int i = 0; i < cell.length(); i++) {
        char c = cell.charAt(i);
        if (c == decimal) {
          json.append(json.isEmpty() || json.charAt(json.length() - 1) == '-' ? "0." : ".");
        } else if (c == '\u2212') {
          json.append('-');
        } else if (Character.isLetterOrDigit(c) || c == '-' || c == '+') {
          json.append(c);
        }
      }
      return json.toString();
    }
  }

  private record Cell(long line, String text) {}

  private final String name;
  private final Set<Mark> marks = EnumSet.allOf(Mark.class);
  private boolean empty = true;
  private boolean booleans = true;
  private boolean numbers = true;
  private @Nullable Cell eitherWay;
  private @Nullable Cell otherMark;
  private @Nullable Mark mark;

  CsvColumn(String name) {
    this.name = name;
  }

  static boolean isNumber(String cell) {
    return Mark.POINT.reads(cell) || Mark.COMMA.reads(cell);
  }

  /** Ledgers write -4.80 as (4.80) or 4.80-. A whole (212) is more likely an area code. */
  private static String signFirst(String saved) {
    String cell = saved.strip();
    Matcher negative = LEDGER_NEGATIVE.matcher(cell);
    return negative.matches() ? negative.replaceFirst("-$1$2") : cell;
  }

  String name() {
    return name;
  }

  boolean isEmpty() {
    return empty;
  }

  void see(long line, String saved) {
    String cell = numbers ? signFirst(saved) : saved.strip();
    if (cell.isEmpty()) {
      return;
    }
    empty = false;
    booleans &= cell.equalsIgnoreCase("true") || cell.equalsIgnoreCase("false");
    if (!numbers || (cell.length() <= MAX_NUMBER_CHARS && WHOLE.matcher(cell).matches())) {
      return;
    }
    boolean point = Mark.POINT.reads(cell);
    boolean comma = Mark.COMMA.reads(cell);
    if (!point && !comma) {
      numbers = false;
    } else if (point != comma) {
      marks.remove(point ? Mark.COMMA : Mark.POINT);
      if (marks.isEmpty() && otherMark == null) {
        otherMark = new Cell(line, cell);
      }
    } else if (eitherWay == null && !Mark.POINT.toJson(cell).equals(Mark.COMMA.toJson(cell))) {
      eitherWay = new Cell(line, cell);
    }
  }

  /** The decimal mark that this column's cells prove, if any. */
  @Nullable Mark provenMark() {
    return numbers && marks.size() == 1 ? marks.iterator().next() : null;
  }

  /** Decides how to read the numbers, given the marks that the table's columns prove. */
  void settle(String file, char separator, Set<Mark> proven) {
    if (!numbers || empty) {
      return;
    }
    if (otherMark != null) {
      throw ambiguous(
          file,
          otherMark,
          "has another decimal mark than the numbers above it; use one mark in the column");
    }
    mark = provenMark();
    if (mark != null) {
      return;
    }
    if (eitherWay == null || (separator == ',' && eitherWay.text().contains("."))) {
      mark = Mark.POINT;
    } else if (proven.size() == 1) {
      mark = proven.iterator().next();
    } else if (separator != ';' && eitherWay.text().contains(".")) {
      mark = Mark.POINT;
    } else {
      String whole = eitherWay.text().replaceAll("[.,]", "");
      throw ambiguous(
          file,
          eitherWay,
          "may be %s or %s; write %s for the first, or %s0 for the second"
              .formatted(whole, eitherWay.text().replace(',', '.'), whole, eitherWay.text()));
    }
  }

  private BadInputException ambiguous(String file, Cell cell, String problem) {
    return new BadInputException(
        file
            + ":"
            + cell.line()
            + ": "
            + TableReader.quote(cell.text())
            + " in column "
            + TableReader.quote(name)
            + " "
            + problem);
  }

  @Nullable Object convert(String cell) {
    if (cell.isEmpty() || ((booleans || numbers) && cell.isBlank())) {
      return null;
    }
    if (booleans) {
      return Boolean.valueOf(cell.strip());
    }
    return mark == null ? Formulas.unguard(cell) : new Numeral(mark.toJson(signFirst(cell)));
  }
}
