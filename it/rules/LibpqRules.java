import static nativeports.libpq.LibpqApi.*;

import nativeports.libpq.Libpq;
import nativeports.libpq.Libpq.*;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.Pointer;

public class LibpqRules {
    /** With a server's address in NATIVEPORTS_POSTGRES it checks statements too. */
    public static void main(String[] args) {
        BytePointer message = new BytePointer((Pointer) null);
        Libpq.PQconninfoParse("x", message);
        Rules.fails("PQconninfoParse", 0, null, message, () -> PQconninfoParse("x"));
        PQfreemem(message);
        Rules.owned(PQconndefaults());
        Rules.same(new byte[] {1, 0, 2}, PQunescapeBytea("\\x010002"));
        try (PGconn broken = Libpq.PQconnectdb("unknown=1").owned()) {
            Rules.fails("PQconnectdb", PQstatus(broken), "CONNECTION_BAD", PQerrorMessage(broken), () -> PQconnectdb("unknown=1"));
            Rules.same(null, Libpq.PQexec(broken, "select 1"));
            Rules.fails("PQexec", 0, null, PQerrorMessage(broken), () -> PQexec(broken, "select 1"));
            int code = Libpq.PQsendQuery(broken, "select 1");
            Rules.fails("PQsendQuery", code, null, PQerrorMessage(broken), () -> PQsendQuery(broken, "select 1"));
            Rules.fails("PQsetnonblocking", Libpq.PQsetnonblocking(broken, 1), null, null, () -> PQsetnonblocking(broken, 1));
            Rules.fails("PQsetSingleRowMode", Libpq.PQsetSingleRowMode(broken), null, null, () -> PQsetSingleRowMode(broken));
            code = Libpq.PQputCopyData(broken, "a", 1);
            Rules.fails("PQputCopyData", code, null, onlyMessage(broken), () -> PQputCopyData(broken, "a"));
            code = Libpq.PQgetCopyData(broken, new BytePointer((Pointer) null), 0);
            Rules.fails("PQgetCopyData", code, null, onlyMessage(broken), () -> PQgetCopyData(broken, 0));
            Rules.same(null, Libpq.PQencryptPasswordConn(broken, "a", "ann", "unknown"));
            Rules.fails("PQencryptPasswordConn", 0, null, onlyMessage(broken), () -> PQencryptPasswordConn(broken, "a", "ann", "unknown"));
        }
        byte[] buffer = new byte[256];
        Rules.fails("PQcancel", Libpq.PQcancel(null, buffer, 256), null, new String(buffer).trim(), () -> PQcancel(null));
        String address = System.getenv("NATIVEPORTS_POSTGRES");
        if (address == null) {
            Rules.notRun("statements, since NATIVEPORTS_POSTGRES names no server");
        } else {
            statements(address);
        }
        Rules.done();
    }

    private static void statements(String address) {
        try (PGconn server = PQconnectdb(address);
                PGresult failed = Libpq.PQexec(server, "select 1 / 0").owned()) {
            Rules.fails("PQexec", PQresultStatus(failed), "PGRES_FATAL_ERROR", PQresultErrorMessage(failed),
                    () -> PQexec(server, "select 1 / 0"));
            try (PGresult rows = PQexecParams(server, "select $1::text, $2::text", null, new String[] {"a", null}, null, null, 0)) {
                Rules.same("a", PQgetvalue(rows, 0, 0));
                Rules.same(1, PQgetisnull(rows, 0, 1));
            }
            Rules.same("'it''s'", PQescapeLiteral(server, "it's"));
            Rules.owned(PQexec(server, "copy (select 7) to stdout"));
            Rules.same("7\n".getBytes(), PQgetCopyData(server, 0).buffer());
            Rules.same(-1, PQgetCopyData(server, 0).result());
            Rules.owned(PQgetResult(server));
            Rules.same(null, PQgetResult(server));
        }
    }

    /** Some functions add their message to the earlier ones, so that a second call has another. */
    private static String onlyMessage(PGconn connection) {
        String all = PQerrorMessage(connection).strip();
        return all.contains("\n") ? null : all;
    }
}
