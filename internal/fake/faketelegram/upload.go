package faketelegram

import (
	"bytes"
	"image"
	_ "image/jpeg" // the formats of a photo
	_ "image/png"
	"io"
	"mime/multipart"
	"net/http"
)

const (
	maxUpload = 50 << 20
	maxPhoto  = 10 << 20
	// A photo's width and height together, and the ratio between them.
	maxPhotoSides = 10000
	maxPhotoRatio = 20
)

// uploadsIn reads a request's files, by field.
func uploadsIn(form *multipart.Form) (map[string]File, *Fault) {
	if form == nil {
		return nil, nil
	}
	files := map[string]File{}
	for field, headers := range form.File {
		if headers[0].Size > maxUpload {
			return nil, &Fault{Code: http.StatusRequestEntityTooLarge, Description: "Request Entity Too Large"}
		}
		part, err := headers[0].Open()
		if err != nil {
			return nil, badRequest(err.Error())
		}
		data, err := io.ReadAll(part)
		if _ = part.Close(); err != nil {
			return nil, badRequest(err.Error())
		}
		files[field] = File{Kind: field, Name: headers[0].Filename, Data: data}
	}
	return files, nil
}

// sendFile is sendDocument or sendPhoto.
func (s *Server) sendFile(call Call, kind string) (any, *Fault) {
	c, topic, fault := s.destination(call)
	if fault != nil {
		return nil, fault
	}
	file, ok := call.Files[kind]
	switch {
	case !ok:
		fault = badRequest("there is no " + kind + " in the request")
	case len(file.Data) == 0:
		fault = badRequest("file must be non-empty")
	case kind == "photo":
		fault = checkPhoto(file.Data)
	}
	if fault != nil {
		return nil, fault
	}
	_, media := s.fileJSON(file)
	m := &Message{Topic: topic, FromBot: true, File: &file, from: s.botJSON(), extra: object{kind: media}}
	c.add(m)
	c.botPosted = true
	return s.messageJSON(c, m, true), nil
}

func checkPhoto(data []byte) *Fault {
	size, _, err := image.DecodeConfig(bytes.NewReader(data))
	switch {
	case len(data) > maxPhoto:
		return badRequest("file is too big for a photo")
	case err != nil:
		return badRequest("IMAGE_PROCESS_FAILED")
	case size.Width+size.Height > maxPhotoSides, max(size.Width, size.Height) > maxPhotoRatio*min(size.Width, size.Height):
		return badRequest("PHOTO_INVALID_DIMENSIONS")
	}
	return nil
}
