package hanoi$;

import java.awt.HeadlessException;

/** Stands in for Swing's dialogs: what they show is printed, and what they ask for is read. */
public final class JOptionPane {
    public static final int DEFAULT_OPTION = -1, YES_NO_OPTION = 0, YES_NO_CANCEL_OPTION = 1, OK_CANCEL_OPTION = 2;
    public static final int CLOSED_OPTION = -1, YES_OPTION = 0, OK_OPTION = 0, NO_OPTION = 1, CANCEL_OPTION = 2;
    public static final int PLAIN_MESSAGE = -1, ERROR_MESSAGE = 0, INFORMATION_MESSAGE = 1, WARNING_MESSAGE = 2, QUESTION_MESSAGE = 3;

    private JOptionPane() {}

    public static void showMessageDialog(Object parent, Object message, Object... looks) {
        System.out.println(text(message));
    }

    /** The message comes first, or after a parent that is null. */
    public static String showInputDialog(Object first, Object... rest) {
        System.out.print(text(first == null ? rest[0] : first) + " ");
        return Mark.readLine();
    }

    public static int showConfirmDialog(Object parent, Object message, Object... looks) {
        String answer = showInputDialog(text(message) + " (y/n)");
        return answer != null && answer.startsWith("y") ? YES_OPTION : NO_OPTION;
    }

    private static String text(Object message) {
        if (message instanceof java.awt.Component) {
            throw new HeadlessException();
        }
        return String.valueOf(message);
    }
}
