import java.util.Collection;

final class Json {
    private Json() {}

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
