// The secrets of one run: a certificate for its servers, and a token.
#pragma once

#include <string>
#include <vector>

#include "absl/status/status.h"
#include "engine/util/file.h"

namespace wildzero {

struct CertificateFiles {
  explicit CertificateFiles(const Path& directory)
      : authority(directory / "ca.pem"),
        certificate(directory / "cert.pem"),
        key(directory / "key.pem"),
        token(directory / "token") {}

  Path authority;
  Path certificate;
  Path key;
  Path token;
};

// Overwrites nothing. The authority's key is thrown away, so that it can vouch
// for no one else. Only the owner may read the key and the token.
absl::Status MakeCertificates(const CertificateFiles& files,
                              const std::vector<std::string>& hosts);

}  // namespace wildzero
