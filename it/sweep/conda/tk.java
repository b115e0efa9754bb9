import static nativeports.tk.Tk.*;

/** Formats a date, which needs Tcl's library of scripts, a module and a time zone. */
class Job {
    public static void main(String[] args) throws Exception {
        Tcl_FindExecutable((String) null);
        var interpreter = Tcl_CreateInterp();
        Check.equal(TCL_OK, Tcl_Init(interpreter));
        Tcl_Eval(interpreter, "clock format 86400 -gmt 1 -locale de -format {%A %Y}");
        Check.equal("Freitag 1970", Tcl_GetStringResult(interpreter));
    }
}
