import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Locale;

/** Compiles and runs a learner's program again and again in one virtual machine, and reports its events. */
public final class Helper {
    private Helper() {}

    /** A request is a JSON text of percent-encoded fields between commas. The answer is a line of JSON. */
    public static void main(String[] unused) throws Exception {
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        PrintStream answers = new PrintStream(System.out, true, StandardCharsets.UTF_8);
        Locale.setDefault(Locale.US);
        Builder builder = new Builder();
        for (String line; (line = requests.readLine()) != null; ) {
            Deque<String> fields = new ArrayDeque<>();
            for (String field : line.substring(1, line.length() - 1).split(",", -1)) {
                fields.add(URLDecoder.decode(field, StandardCharsets.UTF_8));
            }
            String verb = fields.pop();
            answers.println(verb.equals("version") ? String.valueOf(Runtime.version().feature())
                    : verb.equals("build") ? builder.build(fields) : Json.text(new Run(builder.classes, fields).perform()));
        }
    }
}
