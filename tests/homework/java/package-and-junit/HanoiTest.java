import org.junit.Test;
public class HanoiTest { @Test public void t() { new Hanoi(); } }
