import static nativeports.ncurses.Ncurses.*;

/** Reads a terminal's description from the terminfo database. */
class Job {
    public static void main(String[] args) throws Exception {
        Check.equal(OK, setupterm("xterm-256color", 1, new int[1]));
        Check.equal(256, tigetnum("colors"));
    }
}
