import static nativeports.curl.CurlApi.*;

import nativeports.curl.Curl;
import nativeports.curl.Curl.*;
import org.bytedeco.javacpp.BytePointer;
import org.bytedeco.javacpp.Pointer;

public class CurlRules {
    public static void main(String[] args) {
        curl_global_init(CURL_GLOBAL_DEFAULT);
        int late = Curl.curl_global_sslset(-1, "unknown", null);
        String name = late == CURLSSLSET_TOO_LATE ? "CURLSSLSET_TOO_LATE" : "CURLSSLSET_UNKNOWN_BACKEND";
        Rules.fails("curl_global_sslset", late, name, null, () -> curl_global_sslset(CURLSSLBACKEND_NONE, "unknown", null));
        try (CurlEasy curl = curl_easy_init();
                CurlMulti multi = curl_multi_init();
                CurlShare share = curl_share_init()) {
            curl_easy_setopt(curl, CURLOPT_URL, "file:///missing/a.txt");
            int code = Curl.curl_easy_perform(curl);
            Rules.fails("curl_easy_perform", code, "CURLE_FILE_COULDNT_READ_FILE", Curl.curl_easy_strerror(code), () -> curl_easy_perform(curl));
            code = Curl.curl_easy_recv(curl, new byte[4], 4, new org.bytedeco.javacpp.SizeTPointer(1));
            Rules.fails("curl_easy_recv", code, "CURLE_UNSUPPORTED_PROTOCOL", Curl.curl_easy_strerror(code),
                    () -> curl_easy_recv(curl, new byte[4]));
            Rules.same(null, curl_easy_header(curl, "Missing", 0, CURLH_HEADER, -1));
            code = Curl.curl_easy_header(curl, "Missing", 0, 0, -1, new curl_header((Pointer) null));
            Rules.fails("curl_easy_header", code, "CURLHE_BAD_ARGUMENT", null, () -> curl_easy_header(curl, "Missing", 0, 0, -1));

            Rules.same(0, curl_multi_perform(multi));
            curl_multi_add_handle(multi, curl);
            code = Curl.curl_multi_add_handle(multi, curl);
            Rules.fails("curl_multi_add_handle", code, "CURLM_ADDED_ALREADY", Curl.curl_multi_strerror(code),
                    () -> curl_multi_add_handle(multi, curl));
            curl_multi_remove_handle(multi, curl);

            curl_share_setopt(share, CURLSHOPT_SHARE, CURL_LOCK_DATA_DNS);
            code = Curl.curl_share_setopt(share, Curl.CURLSHOPT_SHARE, 99);
            Rules.fails("curl_share_setopt", code, "CURLSHE_BAD_OPTION", Curl.curl_share_strerror(code),
                    () -> curl_share_setopt(share, CURLSHOPT_SHARE, 99));

            Rules.same("a%20b", curl_easy_escape(curl, "a b", 0));
            Rules.same(new byte[] {'a', 0, 'b'}, curl_easy_unescape(curl, "a%00b", 0));
            Rules.same(null, Curl.curl_easy_escape(curl, "a", -1));
            Rules.fails("curl_easy_escape", 0, null, null, () -> curl_easy_escape(curl, "a", -1));
            try (curl_mime outer = curl_mime_init(curl);
                    curl_mime inner = curl_mime_init(curl)) {
                curl_mime_data(curl_mime_addpart(inner), new byte[] {1, 0, 2});
                curl_mime_subparts(curl_mime_addpart(outer), inner);
            }
            Rules.owned(curl_easy_duphandle(curl));
        }
        try (CURLU url = curl_url()) {
            int code = Curl.curl_url_get(url, Curl.CURLUPART_HOST, new BytePointer((Pointer) null), 0);
            Rules.fails("curl_url_get", code, "CURLUE_NO_HOST", Curl.curl_url_strerror(code), () -> curl_url_get(url, CURLUPART_HOST, 0));
            code = Curl.curl_url_set(url, Curl.CURLUPART_PORT, "x", 0);
            Rules.fails("curl_url_set", code, "CURLUE_BAD_PORT_NUMBER", Curl.curl_url_strerror(code),
                    () -> curl_url_set(url, CURLUPART_PORT, "x", 0));
            curl_url_set(url, CURLUPART_URL, "https://example.org/a", 0);
            Rules.same("/a", curl_url_get(url, CURLUPART_PATH, 0));
            Rules.same(null, curl_url_get(url, CURLUPART_QUERY, 0));
        }
        try (curl_slist list = curl_slist_append(null, "a").owned()) {
            Rules.borrowed(curl_slist_append(list, "b"));
        }
        Rules.borrowed(curl_version_info(CURLVERSION_NOW));
        Rules.done();
    }
}
