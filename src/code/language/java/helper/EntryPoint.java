import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Stack;
import java.util.TreeMap;
import java.util.function.BiConsumer;

/** The method that a run starts with. Each argument comes as a word, and is made into what its parameter needs. */
final class EntryPoint {
    /** The start of the name of a method that holds a teacher's call. It is run as a main is. */
    static final String TEST_CALL = "hanoi$call";
    /** Empty for any class. */
    private final String owner;
    private final String name;
    private final List<String> words;
    private final List<String> constructorWords;
    /** Null if none are watched. */
    private final PegLists pegLists;

    EntryPoint(Json request, PegLists pegLists) {
        owner = request.get("owner").asText();
        name = request.get("method").asText();
        words = request.get("arguments").asTexts();
        constructorWords = request.get("constructor_arguments").asTexts();
        this.pegLists = pegLists;
    }

    /** The report is given the result, and the arguments that moves may have been gathered in. */
    boolean callIfDeclaredIn(Class<?> type, BiConsumer<Object, Object[]> report) throws ReflectiveOperationException {
        Method method = findIn(type);
        if (method == null) {
            return false;
        }
        Object[] commandLine = {words.toArray(new String[0])};
        Object[] arguments = isMain() ? Arrays.copyOf(commandLine, method.getParameterCount()) : values(method.getParameterTypes(), words);
        method.setAccessible(true);
        Object receiver = Modifier.isStatic(method.getModifiers()) ? null : construct(type);
        report.accept(method.invoke(receiver, arguments), isMain() ? new Object[0] : arguments);
        return true;
    }

    private boolean isMain() {
        return name.equals("main") || name.startsWith(TEST_CALL);
    }

    private Method findIn(Class<?> type) {
        if (!owner.isEmpty() && !type.getSimpleName().equals(owner)) {
            return null;
        }
        Method[] methods = type.getDeclaredMethods();
        // Java starts a main that takes the command line before one that does not.
        Arrays.sort(methods, Comparator.comparing(Method::getParameterCount).reversed());
        for (Method method : methods) {
            if (method.getName().equals(name) && takesTheWords(method)) {
                return method;
            }
        }
        return null;
    }

    private boolean takesTheWords(Method method) {
        if (!isMain()) {
            return method.getParameterCount() == words.size();
        }
        return method.getParameterCount() == 0 || Arrays.equals(method.getParameterTypes(), new Class<?>[] {String[].class});
    }

    private Object construct(Class<?> type) throws ReflectiveOperationException {
        Constructor<?> constructor = Arrays.stream(type.getDeclaredConstructors())
                .filter(one -> one.getParameterCount() == constructorWords.size()).findFirst().orElseThrow(NoSuchMethodException::new);
        constructor.setAccessible(true);
        return constructor.newInstance(values(constructor.getParameterTypes(), constructorWords));
    }

    private Object[] values(Class<?>[] types, List<String> given) throws ReflectiveOperationException {
        Object[] values = new Object[types.length];
        Map<String, Object> pegs = new TreeMap<>();
        for (int at = 0; at < types.length; at++) {
            Class<?> type = types[at];
            String word = given.get(at);
            if (type == String.class || type == StringBuilder.class) {
                values[at] = type.getConstructor(String.class).newInstance(word);
            } else if (type == char.class || type == Character.class) {
                values[at] = word.charAt(0);
            } else if (Collection.class.isAssignableFrom(type)) {
                values[at] = collection(type, word);
                pegs.put(word.split(":")[0], values[at]);
            } else {
                values[at] = Integer.valueOf(word);
            }
        }
        // A collection without a name is for gathering moves in.
        pegs.remove("");
        if (pegLists != null) {
            pegs.forEach((peg, disks) -> pegLists.search(disks, peg, 0));
        }
        return values;
    }

    /** A peg list is written as its name and its height, as in A:3. Any other word gives an empty collection. */
    @SuppressWarnings("unchecked")
    private static Collection<Object> collection(Class<?> type, String word) throws ReflectiveOperationException {
        Collection<Object> disks;
        if (type.isAssignableFrom(Stack.class)) {
            disks = new Stack<>();
        } else if (type.isInterface()) {
            disks = new ArrayDeque<>();
        } else {
            disks = (Collection<Object>) type.getConstructor().newInstance();
        }
        int height = word.contains(":") ? Integer.parseInt(word.substring(2)) : 0;
        for (int disk = height; disk > 0; disk--) {
            if (disks instanceof Deque) {
                ((Deque<Object>) disks).push(disk);
            } else {
                disks.add(disk);
            }
        }
        return disks;
    }
}
