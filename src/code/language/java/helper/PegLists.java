import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Watches the lists and arrays that may serve as pegs, and reports each change in them. */
final class PegLists {
    private static final int MOST_PEG_LISTS = 32;
    private static final int MOST_ITEMS = 64;
    /** How much of a list or an object is looked through for peg lists inside it. */
    private static final int MOST_ITEMS_SEARCHED = 8;
    private static final int MOST_FIELDS_SEARCHED = 12;
    private final Map<Object, String> names = new IdentityHashMap<>();
    private final Map<String, Object> pegLists = new LinkedHashMap<>();
    private final Map<String, List<Object>> lastSeen = new HashMap<>();

    /** Null for what is neither a collection nor an array. */
    static List<Object> items(Object value) {
        if (value instanceof Collection) {
            return new ArrayList<>((Collection<?>) value);
        }
        if (value == null || !value.getClass().isArray()) {
            return null;
        }
        List<Object> items = new ArrayList<>();
        for (int at = 0; at < Array.getLength(value); at++) {
            items.add(Array.get(value, at));
        }
        return items;
    }

    /** The fields of one of the learner's objects, or the static ones of a class. */
    static Map<String, Object> fields(Class<?> type, Object object) {
        Map<String, Object> found = new LinkedHashMap<>();
        for (Field field : type.getClassLoader() instanceof Run.Loader ? type.getDeclaredFields() : new Field[0]) {
            if (Modifier.isStatic(field.getModifiers()) == (object == null) && !field.isSynthetic() && field.trySetAccessible()) {
                try {
                    found.put(field.getName(), field.get(object));
                } catch (IllegalAccessException error) {
                    throw new IllegalStateException(error);
                }
            }
        }
        return found;
    }

    void search(Object value, String name, int depth) {
        if (value == null || value instanceof Number || value instanceof String || names.containsKey(value) || depth < 0) {
            return;
        }
        List<Object> items = items(value);
        if (items != null && items.stream().allMatch(item -> item instanceof Integer)) {
            if (pegLists.size() < MOST_PEG_LISTS) {
                String free = pegLists.containsKey(name) ? name + pegLists.size() : name;
                names.put(value, free);
                pegLists.put(free, value);
            }
        } else if (items != null) {
            for (int at = 0; at < Math.min(items.size(), MOST_ITEMS_SEARCHED); at++) {
                search(items.get(at), name + "." + at, depth - 1);
            }
        } else {
            Map<?, ?> inside = value instanceof Map ? (Map<?, ?>) value : fields(value.getClass(), value);
            inside.entrySet().stream().limit(MOST_FIELDS_SEARCHED).forEach(entry -> search(entry.getValue(), name + "." + entry.getKey(), depth - 1));
        }
    }

    String nameOf(Object value) {
        return names.get(value);
    }

    void report(Run run) {
        pegLists.forEach((name, pegList) -> {
            // This is done at every step, so a long list must not be copied.
            int size = pegList instanceof Collection ? ((Collection<?>) pegList).size() : Array.getLength(pegList);
            List<Object> items = size <= MOST_ITEMS ? items(pegList) : null;
            if (items != null && !items.equals(lastSeen.get(name)) && items.stream().allMatch(item -> item instanceof Integer)) {
                lastSeen.put(name, items);
                run.mark("{\"peg_list\":[" + Json.text(name) + "," + items + "]}");
            }
        });
    }
}
