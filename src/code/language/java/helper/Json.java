import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Java has no JSON of its own. This reads only what the tool writes: well formed, and with no space between tokens. */
final class Json {
    private final Map<String, Json> fields = new HashMap<>();
    private final List<Json> items = new ArrayList<>();
    /** A text without its quotes and escapes, or a number, true, false or null as it is written. */
    private final StringBuilder scalar = new StringBuilder();

    static Json parse(String line) {
        return new Json(CharBuffer.wrap(line));
    }

    private Json(CharBuffer rest) {
        if (skips(rest, '{')) {
            while (!skips(rest, '}')) {
                String key = new Json(rest).asText();
                skips(rest, ':');
                fields.put(key, new Json(rest));
                skips(rest, ',');
            }
        } else if (skips(rest, '[')) {
            while (!skips(rest, ']')) {
                items.add(new Json(rest));
                skips(rest, ',');
            }
        } else if (skips(rest, '"')) {
            while (!skips(rest, '"')) {
                scalar.append(skips(rest, '\\') ? unescape(rest) : rest.get());
            }
        } else {
            while (",]}".indexOf(rest.charAt(0)) < 0) {
                scalar.append(rest.get());
            }
        }
    }

    private static boolean skips(CharBuffer rest, char sign) {
        boolean isNext = rest.charAt(0) == sign;
        if (isNext) {
            rest.get();
        }
        return isNext;
    }

    private static char unescape(CharBuffer rest) {
        char letter = rest.get();
        if (letter == 'u') {
            char[] digits = new char[4];
            rest.get(digits);
            return (char) Integer.parseInt(new String(digits), 16);
        }
        int known = "bfnrt".indexOf(letter);
        return known < 0 ? letter : "\b\f\n\r\t".charAt(known);
    }

    Json get(String key) {
        return fields.get(key);
    }

    String asText() {
        return scalar.toString();
    }

    long asLong() {
        return Long.parseLong(asText());
    }

    boolean asBoolean() {
        return Boolean.parseBoolean(asText());
    }

    List<String> asTexts() {
        List<String> texts = new ArrayList<>();
        for (Json item : items) {
            texts.add(item.asText());
        }
        return texts;
    }

    int[] asInts() {
        return items.stream().mapToInt(item -> (int) item.asLong()).toArray();
    }

    static String text(String text) {
        StringBuilder json = new StringBuilder("\"");
        text.codePoints().forEach(c -> {
            boolean isPlain = c >= ' ' && c != '"' && c != '\\';
            json.append(isPlain ? Character.toString(c) : c == '\n' ? "\\n" : "\\u" + Integer.toHexString(0x10000 | c).substring(1));
        });
        return json.append('"').toString();
    }

    static String list(Collection<String> items) {
        return "[" + String.join(",", items) + "]";
    }

    static String raised(String kind, String message, long line) {
        return "{\"kind\":" + text(kind) + ",\"message\":" + text(message) + ",\"line\":" + Math.max(line, 0) + "}";
    }
}
