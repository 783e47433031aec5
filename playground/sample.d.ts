declare module "*.npz" {
  const base64: string;
  export default base64;
}
