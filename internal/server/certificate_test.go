package server

import (
	"log/slog"
	"os"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"warren/internal/testkit/apptest"
	"warren/internal/testkit/servicetest"
)

func TestARenewedCertificateIsUsedAndABrokenOneIsNot(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		folder, config := t.TempDir(), Config{Log: slog.New(slog.DiscardHandler)}
		config.TLSCert, config.TLSKey = servicetest.WriteCertificate(t, folder, "first.example")
		settings := apptest.Must(loadTLS(config))(t)
		hostsAfterRefresh := func() []string {
			time.Sleep(certificateRefresh)
			return apptest.Must(settings.GetCertificate(nil))(t).Leaf.DNSNames
		}

		servicetest.WriteCertificate(t, folder, "second.example")
		apptest.Equal(t, "the renewed certificate", hostsAfterRefresh(), []string{"second.example"})
		apptest.Check(t, os.WriteFile(config.TLSKey, []byte("half written"), 0o600))
		apptest.Equal(t, "the certificate that is kept", hostsAfterRefresh(), []string{"second.example"})

		if _, err := loadTLS(config); err == nil || !strings.Contains(err.Error(), "--tls-key "+config.TLSKey) {
			t.Errorf("starting with a broken key gave %v", err)
		}
	})
}
