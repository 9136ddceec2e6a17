import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.net.URI;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/** Compiles in memory, where a file's name need not be that of its class. */
final class Builder {
    private final JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    private final JavaFileManager files = compiler.getStandardFileManager(null, Locale.ROOT, null);
    /** In the order of the source, the main file's first. */
    Map<String, ByteArrayOutputStream> classes = new LinkedHashMap<>();

    /** The errors, as a list in JSON. */
    String build(List<String> texts) {
        List<JavaFileObject> sources = new ArrayList<>();
        for (String text : texts) {
            sources.add(new SimpleJavaFileObject(URI.create("own:/Own" + sources.size() + ".java"), JavaFileObject.Kind.SOURCE) {
                @Override
                public CharSequence getCharContent(boolean ignoresErrors) {
                    return text;
                }

                @Override
                public boolean isNameCompatible(String name, Kind kind) {
                    return !name.endsWith("-info");
                }
            });
        }
        classes = new LinkedHashMap<>();
        JavaFileManager inMemory = new ForwardingJavaFileManager<>(files) {
            @Override
            public JavaFileObject getJavaFileForOutput(Location place, String name, JavaFileObject.Kind kind, FileObject origin) {
                return new SimpleJavaFileObject(URI.create("own:/built.class"), kind) {
                    @Override
                    public OutputStream openOutputStream() {
                        return classes.computeIfAbsent(name, key -> new ByteArrayOutputStream());
                    }
                };
            }
        };
        int version = Runtime.version().feature();
        List<String> options = new ArrayList<>(List.of("-proc:none", "-nowarn", "-Xmaxerrs", "100000", "-XDstringConcat=inline", "-classpath", "hanoi"));
        if (version >= 21) {
            options.addAll(List.of("--enable-preview", "-source", String.valueOf(version)));
        }
        DiagnosticCollector<JavaFileObject> found = new DiagnosticCollector<>();
        compiler.getTask(null, inMemory, found, options, null, sources).call();
        return Json.list(found.getDiagnostics().stream()
                .filter(one -> one.getKind() == Diagnostic.Kind.ERROR)
                .map(one -> Json.raised(one.getCode(), one.getMessage(Locale.ROOT), one.getLineNumber()))
                .collect(Collectors.toList()));
    }
}
