import static nativeports.cyrus_sasl.CyrusSasl.*;

import java.util.ArrayList;
import java.util.List;
import org.bytedeco.javacpp.PointerPointer;

/** Lists the login mechanisms, each of which is a plugin. */
class Job {
    public static void main(String[] args) throws Exception {
        Check.equal(SASL_OK, sasl_client_init(null));
        List<String> mechanisms = new ArrayList<>();
        PointerPointer<?> names = sasl_global_listmech();
        for (int i = 0; names.get(i) != null; i++) {
            mechanisms.add(names.getString(i));
        }
        Check.contains("SCRAM-SHA-256", mechanisms.toString());
    }
}
