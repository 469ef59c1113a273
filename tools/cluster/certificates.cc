#include "tools/cluster/certificates.h"

#include <arpa/inet.h>
#include <openssl/pem.h>
#include <openssl/rand.h>
#include <openssl/x509v3.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <memory>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "absl/log/check.h"
#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "engine/util/status.h"
#include "engine/util/text.h"

namespace wildzero {
namespace {

constexpr int kValidDays = 3650;
constexpr size_t kLongestHost = 253;
constexpr size_t kTokenBytes = 32;

template <typename T, void (*Free)(T*)>
using Owned = std::unique_ptr<T, decltype([](T* object) { Free(object); })>;
using Key = Owned<EVP_PKEY, EVP_PKEY_free>;
using Certificate = Owned<X509, X509_free>;
using Extensions = std::vector<std::pair<int, std::string>>;

std::string RandomHex(size_t bytes) {
  std::string random(bytes, '\0');
  CHECK_EQ(RAND_bytes(reinterpret_cast<unsigned char*>(random.data()),
                      static_cast<int>(bytes)),
           1);
  return absl::BytesToHexString(random);
}

// As OpenSSL's configuration writes an alternative name.
absl::StatusOr<std::string> AlternativeName(std::string host) {
  if (host.starts_with('[') && host.ends_with(']'))
    host = host.substr(1, host.size() - 2);
  in6_addr address{};
  if (inet_pton(AF_INET, host.c_str(), &address) == 1 ||
      inet_pton(AF_INET6, host.c_str(), &address) == 1)
    return "IP:" + host;
  const auto allowed = [](char c) {
    return absl::ascii_isalnum(c) || c == '-' || c == '.' || c == '_' ||
           c == '*';
  };
  if (!host.empty() && host.size() <= kLongestHost &&
      std::ranges::all_of(host, allowed))
    return "DNS:" + host;
  return BadInput(
      Quote(host),
      " is not a host; give a name or an IP address, without a port");
}

// It signs itself if `issuer` is null.
Certificate Issue(const std::string& name, EVP_PKEY* key, X509* issuer,
                  EVP_PKEY* issuer_key, const Extensions& extensions) {
  Certificate certificate(X509_new());
  X509* own = certificate.get();
  X509_set_version(own, X509_VERSION_3);
  ASN1_INTEGER_set(X509_get_serialNumber(own), issuer == nullptr ? 1 : 2);
  // A day early, for machines whose clocks are behind.
  X509_time_adj_ex(X509_getm_notBefore(own), -1, 0, nullptr);
  X509_time_adj_ex(X509_getm_notAfter(own), kValidDays, 0, nullptr);
  X509_NAME_add_entry_by_txt(
      X509_get_subject_name(own), "CN", MBSTRING_ASC,
      reinterpret_cast<const unsigned char*>(name.c_str()), -1, -1, 0);
  if (issuer == nullptr) issuer = own;
  X509_set_issuer_name(own, X509_get_subject_name(issuer));
  X509_set_pubkey(own, key);
  X509V3_CTX context{};
  X509V3_set_ctx(&context, issuer, own, nullptr, nullptr, 0);
  for (const auto& [id, value] : extensions) {
    const Owned<X509_EXTENSION, X509_EXTENSION_free> extension(
        X509V3_EXT_conf_nid(nullptr, &context, id, value.c_str()));
    CHECK(extension != nullptr && X509_add_ext(own, extension.get(), -1) == 1)
        << value;
  }
  CHECK_GT(X509_sign(own, issuer_key, EVP_sha256()), 0);
  return certificate;
}

template <typename Writer>
std::string Pem(Writer write) {
  const Owned<BIO, BIO_free_all> memory(BIO_new(BIO_s_mem()));
  CHECK_EQ(write(memory.get()), 1);
  char* text = nullptr;
  const auto size = static_cast<size_t>(BIO_get_mem_data(memory.get(), &text));
  return {text, size};
}

std::string PemOf(const Certificate& certificate) {
  return Pem(
      [&](BIO* out) { return PEM_write_bio_X509(out, certificate.get()); });
}

absl::Status WriteSecret(const Path& path, std::string_view text) {
  const absl::Cleanup restore = [mask = umask(S_IRWXG | S_IRWXO)] {
    umask(mask);
  };
  return WriteFileAtomically(path, text);
}

}  // namespace

absl::Status MakeCertificates(const CertificateFiles& files,
                              const std::vector<std::string>& hosts) {
  std::string names;
  for (const std::string& host : hosts) {
    ASSIGN_OR_RETURN(const std::string name, AlternativeName(host));
    absl::StrAppend(&names, names.empty() ? "" : ",", name);
  }
  for (const Path& path :
       {files.authority, files.certificate, files.key, files.token}) {
    if (Exists(path))
      return BadInput(
          path.string(),
          " exists; choose another directory, or delete the old files");
  }
  const Key authority_key(EVP_EC_gen("P-256"));
  const Key key(EVP_EC_gen("P-256"));
  const Certificate authority =
      Issue("wildzero authority " + RandomHex(8), authority_key.get(), nullptr,
            authority_key.get(),
            {{NID_basic_constraints, "critical,CA:TRUE"},
             {NID_key_usage, "critical,keyCertSign"},
             {NID_subject_key_identifier, "hash"}});
  const Certificate server =
      Issue("wildzero server", key.get(), authority.get(), authority_key.get(),
            {{NID_basic_constraints, "critical,CA:FALSE"},
             {NID_ext_key_usage, "serverAuth"},
             {NID_authority_key_identifier, "keyid"},
             {NID_subject_alt_name, names}});
  RETURN_IF_ERROR(MakeDirectories(files.token.parent_path()));
  RETURN_IF_ERROR(WriteFileAtomically(files.authority, PemOf(authority)));
  RETURN_IF_ERROR(WriteFileAtomically(files.certificate, PemOf(server)));
  RETURN_IF_ERROR(WriteSecret(files.key, Pem([&](BIO* out) {
                                return PEM_write_bio_PrivateKey(
                                    out, key.get(), nullptr, nullptr, 0,
                                    nullptr, nullptr);
                              })));
  return WriteSecret(files.token, RandomHex(kTokenBytes) + "\n");
}

}  // namespace wildzero
