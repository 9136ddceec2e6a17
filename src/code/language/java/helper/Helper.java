import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Map;

/** Compiles and runs a learner's program again and again in one virtual machine, and reports its events. */
public final class Helper {
    private Helper() {}

    /** Each request is a line of JSON, and so is its answer. */
    public static void main(String[] unused) throws Exception {
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        PrintStream answers = new PrintStream(System.out, true, StandardCharsets.UTF_8);
        Locale.setDefault(Locale.US);
        Builder builder = new Builder();
        Map<String, ByteArrayOutputStream> plain = Map.of();
        Map<String, ByteArrayOutputStream> batch = Map.of();
        for (String line; (line = requests.readLine()) != null; ) {
            Json request = Json.parse(line);
            switch (request.get("request").asText()) {
                case "release":
                    answers.println(Runtime.version().feature());
                    break;
                case "build":
                    answers.println(builder.build(request.get("sources").asTexts()));
                    if (request.get("is_batch").asBoolean()) {
                        batch = builder.classes;
                    } else {
                        plain = builder.classes;
                    }
                    break;
                default:
                    boolean isVariant = request.get("variants").asInts().length > 0;
                    answers.println(Json.text(new Run(isVariant ? batch : plain, request).perform()));
            }
        }
    }
}
